import json

import datasets

from emotrace import Analyzer, read


def test_datasets_map_in_two_processes_gives_the_same_results(samples):
    analyzer = Analyzer(threads=1)
    chats = [[(t.speaker, t.text) for t in chat.turns] for chat in read(samples / "labelled.csv")]
    expected = [analyzer.analyze(chat).to_dict() for chat in chats]

    def analyse(row):
        return {"result": json.dumps(analyzer.analyze(row["turns"]).to_dict())}

    mapped = datasets.Dataset.from_dict({"turns": chats}).map(analyse, num_proc=2)
    assert [json.loads(result) for result in mapped["result"]] == expected
