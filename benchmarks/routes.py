"""How long `map check` takes to find a route through each map: python benchmarks/routes.py"""

import sys
import time

from measuring import Targets

from jumpstart.maps.check import examine
from jumpstart.race.times import format_ticks
from jumpstart.race.tracks import shipped_tracks


def main() -> bool:
    targets = Targets()
    for track in shipped_tracks():
        start = time.perf_counter()
        route = examine(track.tilemap, track.tilemap.text).route
        taken = time.perf_counter() - start if route else float("inf")
        detail = f"finishes in {format_ticks(route.ticks)}" if route else "no route"
        targets.report(f"Seconds to check {track.title}", taken, 10, detail)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
