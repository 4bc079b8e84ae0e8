from click.testing import CliRunner

from rnnner.cli.main import main


def run(*arguments, mirror):
    return CliRunner().invoke(main, ["data", *arguments], env={"RNNNER_MIRROR": str(mirror)})


def test_list_says_what_is_present(tmp_path):
    (tmp_path / "ncbi-2014").mkdir()
    (tmp_path / "ncbi-2014/NCBItestset_corpus.txt").touch()
    output = run("list", mirror=tmp_path).stdout
    rows = [line.split()[:3] for line in output.split("\n")]
    assert ["ncbi", "corpus", "1/3"] in rows and ["paper", "vectors", "0/3"] in rows
    assert str(tmp_path) in output


def test_fetch_prints_each_path_once(mirror):
    output = run("fetch", "bc5cdr:dev", "bc5cdr-disease:dev", "medic", mirror=mirror).stdout
    files = ["bc5cdr/CDR_DevelopmentSet.PubTator.txt", "lexicon/medic_06Jul2012.txt"]
    assert output.splitlines() == [str(mirror / file) for file in files]


def test_fetch_names_what_is_missing_or_unknown(tmp_path):
    for name, message in (("ncbi:dev", "NCBIdevelopset_corpus.txt: no such"), ("x", "paper-a")):
        result = run("fetch", name, mirror=tmp_path)
        assert result.exit_code == 1 and message in result.stderr
