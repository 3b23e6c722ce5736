"""A platform's native pulses and channel settings as our parameters, and ours as theirs.

qibolab counts time in ns, frequency in Hz and amplitude in shares of full scale.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import qibolab as ql

from ..errors import InputError

NANOSECOND = 1e-9
TYPICAL_ANHARMONICITY = -250e6
"""For a platform with no 1-2 channel. It only sets the scale on which beta is counted."""
_SHAPING = ("pi_amplitude", "beta", "pulse_duration")


def differences(values: Mapping[str, float], other: Mapping[str, float]) -> dict[str, float]:
    """The values that `other` lacks, or holds differently by more than the rounding of a conversion."""
    return {
        name: value
        for name, value in values.items()
        if not math.isclose(value, other.get(name, math.nan), rel_tol=1e-13)
    }


@dataclass(frozen=True)
class Natives:
    """One qubit of a platform."""

    platform: ql.Platform
    id: int | str
    quadrature: int
    """The sign of Q in the output. Drivers play I cos - Q sin, but the emulator I cos + Q sin."""

    @property
    def channels(self) -> ql.Qubit:
        return self.platform.qubits[self.id]

    @property
    def rate(self) -> float:
        """Samples per second."""
        return (self.platform.sampling_rate or 1) / NANOSECOND

    @cached_property
    def pi_pulse(self) -> ql.Pulse | None:
        if whole := self._only("RX", ql.Pulse):
            return whole
        half = self._only("RX90", ql.Pulse)
        return half and half.model_copy(update={"amplitude": 2 * half.amplitude})

    @cached_property
    def readout(self) -> ql.Readout | None:
        return self._only("MZ", ql.Readout)

    @property
    def takes_drag(self) -> bool:
        return bool(self.pi_pulse) and isinstance(self.pi_pulse.envelope, ql.Gaussian | ql.Drag)

    def nanoseconds(self, samples: int) -> float:
        """qibolab truncates duration * rate, which must not lose a sample to rounding."""
        rate = self.platform.sampling_rate or 1
        duration = samples / rate
        return duration if int(duration * rate) == samples else math.nextafter(duration, math.inf)

    def shaped(self, amplitude: float, duration: float, drag: float) -> ql.Pulse:
        """A pulse of the native shape, so that its amplitude means what it does in the platform."""
        assert self.pi_pulse
        envelope: Any = self.pi_pulse.envelope
        if self.takes_drag and (drag or isinstance(envelope, ql.Drag)):
            # Our Q is -drag * dg/dt, and qibolab's is beta * dg/d(sample).
            envelope = ql.Drag(rel_sigma=envelope.rel_sigma, beta=-self.quadrature * drag * self.rate)
        length = self.nanoseconds(round(duration * self.rate))
        return ql.Pulse(duration=length, amplitude=amplitude, envelope=envelope)

    def measurement(self, amplitude: float, duration: float) -> ql.Readout:
        """The native readout. Its window stays as much longer or shorter than its tone as it was."""
        assert self.readout
        native: Any = self.readout.new()
        length = round(duration / NANOSECOND, 6)
        window = native.acquisition.duration + length - native.probe.duration
        probe = native.probe.model_copy(update={"amplitude": amplitude, "duration": length})
        return native.model_copy(update={"probe": probe, "acquisition": ql.Acquisition(duration=window)})

    def parameters(self, stored: Mapping[str, float]) -> dict[str, float]:
        """What the platform says of this qubit. An emulator's Hamiltonian is the truth, and is not read.

        Without a 1-2 channel it says nothing of the anharmonicity, so a `stored` one stays.
        """
        frequency, upper = self._setting(self.channels.drive), self._setting(self.upper_drive)
        assumed = stored.get("anharmonicity", TYPICAL_ANHARMONICITY)
        alpha = upper - frequency if frequency and upper and upper < frequency else assumed
        found = {
            "frequency": frequency,
            "anharmonicity": alpha,
            "readout_frequency": self._setting(self.channels.probe),
        }
        if pulse := self.pi_pulse:
            samples = int(pulse.duration * (self.platform.sampling_rate or 1))
            drag = -self.quadrature * getattr(pulse.envelope, "beta", 0) / self.rate
            found |= {
                "pi_amplitude": abs(pulse.amplitude),
                "pulse_duration": samples / self.rate,
                "pulse_area": float(pulse.envelope.i(samples).mean()),
                "beta": 2 * math.pi * alpha * drag + 0.0,
            }
        if self.readout:
            probe = self.readout.probe
            found |= {"readout_amplitude": probe.amplitude, "readout_duration": probe.duration / 1e9}
        angle, threshold = (self._setting(self.channels.acquisition, n) for n in ("iq_angle", "threshold"))
        if angle is not None and threshold is not None and (angle or threshold):  # both 0 means unset
            found |= {"readout_angle": -math.remainder(angle, math.tau), "readout_threshold": threshold}
        return {name: value for name, value in found.items() if value is not None}

    def updates(self, stored: Mapping[str, float]) -> dict[str, Any]:
        """What differs from the platform, by qibolab's dotted path into its parameters."""
        own, channels = self.parameters(stored), self.channels
        ours = own | dict(stored)
        changed = differences(ours, own).keys()
        found: dict[str, Any] = {}
        if "frequency" in changed:
            found[f"configs.{channels.drive}.frequency"] = ours["frequency"]
        if changed & {"frequency", "anharmonicity"} and self.upper_drive:
            found[f"configs.{self.upper_drive}.frequency"] = ours["frequency"] + ours["anharmonicity"]
        if "readout_frequency" in changed:
            found[f"configs.{channels.probe}.frequency"] = ours["readout_frequency"]
        if changed & {"readout_angle", "readout_threshold"}:
            found[f"configs.{channels.acquisition}.iq_angle"] = -ours.get("readout_angle", 0)
            found[f"configs.{channels.acquisition}.threshold"] = ours.get("readout_threshold", 0)
        gates = self._drive_gates(ours) if changed & {*_SHAPING, "anharmonicity"} and self.pi_pulse else {}
        if changed & {"readout_amplitude", "readout_duration"} and self.readout:
            readout = self.measurement(ours["readout_amplitude"], ours["readout_duration"])
            gates["MZ"] = [(channels.acquisition, readout.model_dump())]
        return found | {f"native_gates.single_qubit.{self.id}.{name}": gate for name, gate in gates.items()}

    def _drive_gates(self, ours: Mapping[str, float]) -> dict[str, Any]:
        """qibolab prefers RX90 to RX, so a platform that has both gets both."""
        drag = ours["beta"] / (2 * math.pi * ours["anharmonicity"])
        if drag and not self.takes_drag:
            raise InputError(f"The native pulse of qubit {self.id} is no Gaussian, so it takes no beta.")
        gates = {}
        for name, share in (("RX", 1), ("RX90", 0.5)):
            if native := self._only(name, ql.Pulse):
                amplitude = math.copysign(share * ours["pi_amplitude"], native.amplitude)
                pulse = self.shaped(amplitude, ours["pulse_duration"], drag).model_dump()
                gates[name] = [(self.channels.drive, pulse | {"relative_phase": native.relative_phase})]
        return gates

    @property
    def upper_drive(self) -> str | None:
        """The channel of the 1-2 transition, if the platform has one."""
        return self.channels.drive_extra.get((1, 2))

    def _setting(self, channel: str | None, name: str = "frequency") -> float | None:
        return getattr(self.platform.parameters.configs.get(channel or ""), name, None)

    def _only(self, gate: str, kind: type) -> Any:
        """A native gate's pulse, if it is just that."""
        native = getattr(self.platform.natives.single_qubit.get(self.id), gate, None) or []
        return native[0][1] if len(native) == 1 and isinstance(native[0][1], kind) else None
