import json

import numpy as np
import pytest

import rnnner
from rnnner import Document, Mention, RnnnerError


@pytest.mark.parametrize("call", [rnnner.evaluate, rnnner.train])
@pytest.mark.parametrize(
    "value, cause",
    [("gold.jsonl", "use rnnner.read"), (None, "not NoneType"), (["Gout"], "not of str")],
)
def test_what_is_not_documents_gets_one_line(call, value, cause):
    with pytest.raises(RnnnerError, match=f"{call.__name__} takes an iterable.*{cause}"):
        call(value, value)


def test_an_id_may_be_a_number_from_pandas(caplog):
    mentions = (Mention(0, 4, "Gout", "Disease"),)
    numbered, named = (Document(id, "Gout", mentions) for id in (np.int64(7), "7"))
    assert rnnner.evaluate([numbered], [named]).f1 == 100 and not caplog.text
    assert json.dumps(numbered.to_dict()) == json.dumps(named.to_dict())
    assert numbered._repr_html_() == named._repr_html_()
