"""Run the benchmarks, and write their figures to results/bench.json and docs/performance.md."""

import json
import os
import platform
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

import click

PARTS = [
    "raw_text",
    "pipeline",
    "scale",
    "startup",
    "training",
    "inference",
    "avx2",
    "growth",
    "embed",
    "linking",
]
_PACKAGES = "numpy numba torch onnxruntime transformers spacy gilda negspacy gensim"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    """Measure PARTS, or all. Other parts keep their stored figures. Run nothing else meanwhile.

    Example: python -m experiments.bench training inference
    """
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # before NumPy loads
    from experiments.bench.page import sections
    from experiments.pages import fill
    from experiments.tables.report import RESULTS

    path = RESULTS / "bench.json"
    for part in parts or PARTS:
        click.echo(f"measuring {part}", err=True)
        measured = import_module(f"experiments.bench.{part}").measure()
        figures = json.loads(path.read_text()) if path.exists() else {}
        figures |= {"machine": _machine(), part: measured}
        path.write_text(json.dumps(figures, indent=1) + "\n")
    blocks = sections(figures)
    fill("performance.md", blocks)
    click.echo("\n\n".join(blocks.values()))


def _machine() -> dict[str, object]:
    from llvmlite.binding import get_host_cpu_name

    from rnnner.nn.tuned.registers import REGISTER_BYTES

    return {
        "processor": f"{platform.machine()} ({get_host_cpu_name()})",
        "vector_bits": 8 * REGISTER_BYTES,
        "cores": os.cpu_count(),
        "versions": {"python": platform.python_version()}
        | {package: version(package) for package in _PACKAGES.split() if find_spec(package)},
    }


if __name__ == "__main__":
    main()
