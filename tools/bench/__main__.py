"""Run the benchmarks named, or all of them, and print a Markdown table."""

import sys

from .choices import choices
from .drifts import drifts
from .files import files
from .library import library
from .method import method
from .site import build, labs, python

BENCHMARKS = {
    run.__name__: run for run in (library, files, method, choices, drifts, labs, python, build)
}

if __name__ == "__main__":
    # `make help` offered "decide" in 0.1.0, so that name must keep working.
    names = ["files" if name == "decide" else name for name in sys.argv[1:]]
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}.")
    print("| Measure | Ours | Baseline | Ratio | At most | Target |\n|---|---|---|---|---|---|")
    for name in names or BENCHMARKS:
        for result in BENCHMARKS[name]():
            print(result.row(), flush=True)
