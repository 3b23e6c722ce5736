from bench import bench

from tunegraph.graph import Hooks


class Shutter(Hooks):
    def on_abort(self, reason: str) -> None:
        bench.shutter_open = False
