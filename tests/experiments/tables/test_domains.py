import pytest

from experiments.tables import domains
from experiments.tables.domain_runs import splits
from experiments.tables.rows import METRICS, Row
from experiments.tables.variants import Variant


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [
        ([81.0, 81.1, 81.2], "ahead"),
        ([79.0, 79.1, 79.2], "competitive"),
        ([76.0, 78.0, 80.0], "undecided"),
        ([75.0, 75.1, 75.2], "behind"),
        ([90.0], "undecided"),
    ],
)
def test_a_network_is_judged_by_its_interval_against_the_papers_own_lag(scores, verdict):
    assert domains.judge(scores, 80.0)["verdict"] == verdict


def test_one_new_domain_that_is_behind_fails_the_claim_but_the_control_does_not():
    def row(domain, model, *scores):
        runs = [dict.fromkeys(["dev", "test"], dict.fromkeys(METRICS, f1)) for f1 in scores]
        return Row(domain, model, {}, runs=runs)

    def page(weak):
        rows = [row(domain, domains.CRF, 80.0) for domain in domains.DOMAINS]
        rows += [row(d, "NN+WE", *[70.0 if d == weak else 80.0] * 2) for d in domains.DOMAINS]
        return domains.report(rows, {weak: {"general": 90.0}}, "general").markdown

    assert "**fails**: it is behind on BioRED genes." in page("BioRED genes")
    assert "**holds**" in page("NCBI diseases")


def test_a_domain_has_only_its_own_mentions(mirror):
    test = splits(*domains.DOMAINS["BC5CDR chemicals"])[2]
    assert sum(len(document.mentions) for document in test) == 5385


def test_chosen_rows_keep_their_domains_crf_as_it_is(mirror):
    rows = Variant.parse("genes:NN+WE", "hidden=7", None).applied(domains.rows(1, "paper"))
    assert [(row.model, row.jobs[0].settings.get("hidden")) for row in rows] == [
        (domains.CRF, None),
        ("NN+WE", 7),
    ]
