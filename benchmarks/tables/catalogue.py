"""What the tables call each task, run and score, and in which order they come."""

from typing import NamedTuple


class Task(NamedTuple):
    title: str
    headline: tuple[str, ...]
    models: dict[str, str]  # from a run's name to its row's
    paper_model: str = ""
    rule: str = ""


BUNDLES = {"first_release": "First release", "bundled": "Bundled"}

_SEGMENTERS = {
    "ngram_1": "1-gram cosine",
    "ngram_2": "2-gram cosine",
    "ngram_3": "3-gram cosine",
    "conjunctions": 'Rule: split at "but" and "and"',
    "softmax": "Softmax regression",
    "mlp": "MLP",
    "lstm_2": "LSTM, 2 layers",
    "bilstm_2": "BiLSTM, 2 layers",
    "lstm_4": "LSTM, 4 layers",
    "bilstm": "BiLSTM, 4 layers (the paper's model)",
    "oracle": "ORACLE: BiLSTM shown the gold segments",
    "best": "Recommended",
    **BUNDLES,
}
_EMOTION_MODELS = {
    "neutral": "Rule: always neutral",
    "probe": "Linear probe",
    "memory": "Memory network (the paper's model)",
    "no_speakers": "… without speakers",
    "no_memory": "… without memory hops",
    "devanagari": "Base-size encoder, in Devanagari",
    "devanagari_augmented": "… with spelling augmentation",
    "quick": "Smaller encoder, turn by turn",
    "best": "Recommended",
    **BUNDLES,
}
_TRIGGER_MODELS = {
    "rule": "Rule: the previous turn",
    "earlier_baseline": "Earlier baseline",
    "transformer": "Transformer (the paper's model)",
    "no_speakers": "… without speakers",
    "no_emotions": "… without emotions",
    "no_zone_mask": "… without the zone mask",
    "zone_only": "… trained on the zone alone",
    "no_window": "… without the window",
    "best": "Recommended",
    "best_no_first_stage": "… without the first stage",
    "best_one_network": "… without it, and as one network",
    "best_whole_window": "… with turns outside the zone",
    "best_predicted_emotions": "… given predicted emotions",
    **BUNDLES,
    "bundled_end_to_end": "… finding the flips too",
}

TASKS = {
    "segmentation": Task(
        "Segmentation", ("iou", "emotion_accuracy"), _SEGMENTERS, "bilstm", "conjunctions"
    ),
    "erc_masac": Task("MaSaC emotions", ("weighted_f1",), _EMOTION_MODELS, "memory", "neutral"),
    "erc_meld": Task("MELD emotions", ("weighted_f1",), _EMOTION_MODELS),
    "efr_masac": Task("MaSaC triggers", ("f1",), _TRIGGER_MODELS, "transformer", "rule"),
    "efr_meld": Task("MELD-FR triggers", ("f1",), _TRIGGER_MODELS, "transformer", "rule"),
    "goemotions": Task("GoEmotions dev set", ("weighted_f1",), {}),
}

SCORES = {
    "iou": "IoU",
    "emotion_accuracy": "emotion accuracy",
    "weighted_f1": "weighted F1",
    "f1": "F1",
    "precision": "precision",
    "recall": "recall",
}


def title(task: str, score: str) -> str:
    return f"{TASKS[task].title}, {SCORES[score]}"
