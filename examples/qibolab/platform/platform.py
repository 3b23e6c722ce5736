"""One transmon on qibolab's emulator. A real platform's folder looks the same, with other instruments."""

from qibolab import AcquisitionChannel, ConfigKinds, Hardware, IqChannel, Qubit
from qibolab.instruments.emulator import DriveEmulatorConfig, EmulatorController, HamiltonianConfig

ConfigKinds.extend([HamiltonianConfig, DriveEmulatorConfig])


def create() -> Hardware:
    qubit = Qubit.default(0, ["drive", "probe", "acquisition"], drive_extra={(1, 2): "0/drive12"})
    channels = {
        "0/drive": IqChannel(),
        "0/drive12": IqChannel(),
        "0/probe": IqChannel(),
        "0/acquisition": AcquisitionChannel(probe="0/probe"),
    }
    return Hardware(
        instruments={"emulator": EmulatorController(address="", channels=channels)}, qubits={0: qubit}
    )
