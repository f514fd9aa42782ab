import os
import platform
import sys
from importlib import import_module

PARTS = (
    "solver",
    "chances",
    "players",
    "shelf",
    "growth",
    "home",
    "export",
    "importing",
    "moves",
    "crowd",
    "footprint",
    "load",
    "shared",
    "challenge",
)

# Before NumPy or the peer solver loads, so that both use one thread.
os.environ.update(RAYON_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
# A benchmark must never write to a real database.
for name in [name for name in os.environ if name.startswith("TACTICS_")]:
    del os.environ[name]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for part in sys.argv[1:] or PARTS:
    module = import_module(f"benchmarks.{part}")
    print(f"\n{part}: {module.__doc__}", flush=True)
    module.run()
