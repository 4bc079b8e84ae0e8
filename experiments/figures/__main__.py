import matplotlib.pyplot as plt

from experiments.figures import course, results
from experiments.fingerprint import ROOT

FIGURES = {
    "against-paper": results.against_paper,
    "learning-curves": results.learning_curves,
    "accuracy-speed": results.accuracy_and_speed,
    "gradient-distance": course.gradient_distance,
    "ncbi-lesson": course.ncbi_lesson,
    "lattice": course.lattice,
    "finite-differences": course.finite_differences,
}


def main() -> None:
    plt.switch_backend("agg")
    plt.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})
    plt.rcParams.update({"figure.constrained_layout.use": True, "legend.frameon": False})
    for name, draw in FIGURES.items():
        path = ROOT / "docs" / "images" / f"{name}.png"
        draw().savefig(path, dpi=110, metadata={"Software": None})
        print(path.relative_to(ROOT))


if __name__ == "__main__":
    main()
