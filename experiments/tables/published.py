"""The figures printed in the two papers: precision, recall and F1, in percent."""

Figures = tuple[float | None, float | None, float]

# Sahu & Anand (2016). (task, model): validation, then test where the paper gives it.
SAHU_ANAND: dict[int, dict[tuple[str, str], tuple[Figures, ...]]] = {
    3: {
        ("A", "NN+CE"): ((76.98, 75.80, 76.39), (78.51, 72.75, 75.52)),
        ("A", "Bi-RNN+CE"): ((71.96, 74.90, 73.40), (74.14, 72.12, 73.11)),
        ("A", "Bi-GRU+CE"): ((76.28, 74.14, 75.19), (76.03, 69.81, 72.79)),
        ("A", "Bi-LSTM+CE"): ((81.52, 72.86, 76.94), (76.98, 75.80, 76.39)),
        ("B", "NN+CE"): ((67.27, 53.45, 59.57), (67.90, 49.95, 57.56)),
        ("B", "Bi-RNN+CE"): ((61.34, 56.32, 58.72), (60.32, 57.28, 58.76)),
        ("B", "Bi-GRU+CE"): ((61.94, 59.11, 60.49), (62.56, 56.50, 59.38)),
        ("B", "Bi-LSTM+CE"): ((61.82, 57.03, 59.33), (64.74, 55.53, 59.78)),
    },
    4: {
        ("A", "NN+WE"): ((81.86, 76.82, 79.26), (80.32, 73.58, 76.81)),
        ("A", "Bi-RNN+WE"): ((84.14, 77.46, 80.67), (82.49, 73.58, 77.78)),
        ("A", "Bi-GRU+WE"): ((84.51, 78.23, 81.25), (82.32, 75.16, 78.58)),
        ("A", "Bi-LSTM+WE"): ((85.13, 77.72, 81.26), (84.87, 74.11, 79.13)),
        ("B", "NN+WE"): ((65.33, 56.43, 60.55), (64.23, 57.14, 60.48)),
        ("B", "Bi-RNN+WE"): ((63.62, 56.84, 60.04), (67.47, 57.50, 62.09)),
        ("B", "Bi-GRU+WE"): ((66.42, 57.41, 61.59), (68.25, 58.58, 63.05)),
        ("B", "Bi-LSTM+WE"): ((67.48, 58.01, 62.39), (68.97, 58.25, 63.16)),
        ("A", "NN+WE+CE"): ((76.37, 78.62, 77.48), (74.92, 75.16, 75.04)),
        ("A", "Bi-RNN+WE+CE"): ((76.10, 75.03, 75.56), (77.01, 72.33, 74.59)),
        ("A", "Bi-GRU+WE+CE"): ((77.73, 76.44, 77.08), (78.04, 73.38, 75.63)),
        ("A", "Bi-LSTM+WE+CE"): ((76.94, 77.34, 77.14), (76.10, 74.11, 75.09)),
        ("B", "NN+WE+CE"): ((67.60, 56.70, 61.67), (67.60, 56.70, 61.67)),
        ("B", "Bi-RNN+WE+CE"): ((60.94, 61.34, 61.14), (64.36, 60.90, 62.58)),
        ("B", "Bi-GRU+WE+CE"): ((61.58, 61.99, 61.78), (61.92, 63.85, 62.87)),
        ("B", "Bi-LSTM+WE+CE"): ((64.92, 58.61, 61.60), (61.14, 60.54, 60.84)),
    },
    5: {
        ("A", "NN+WE"): ((74.02, 67.86, 70.81),),
        ("A", "Bi-RNN+WE"): ((72.17, 64.40, 68.06),),
        ("A", "Bi-GRU+WE"): ((77.06, 70.55, 73.66),),
        ("A", "Bi-LSTM+WE"): ((77.32, 73.75, 75.49),),
    },
    6: {
        ("A", "NN+RV"): ((81.64, 74.01, 77.64),),
        ("A", "Bi-RNN+RV"): ((82.32, 72.73, 77.2),),
        ("A", "Bi-GRU+RV"): ((82.48, 74.14, 78.08),),
        ("A", "Bi-LSTM+RV"): ((83.41, 72.73, 77.70),),
    },
}
BANNER: dict[str, Figures] = {"dev": (None, None, 81.9), "test": (None, None, 81.8)}
SM_SVM: dict[str, Figures] = {"test": (66.1, 35.2, 46.0)}

# Sahu & Anand's Table 2 and Doğan & Lu's Table 4: training, development, test.
SPLIT_COUNTS = {
    "Abstracts": (593, 100, 100),
    "Sentences": (5661, 939, 961),
    "Mentions": (5148, 791, 961),
    "SpecificDisease": (2959, 409, 556),
    "DiseaseClass": (781, 127, 121),
    "Modifier": (1292, 218, 264),
    "CompositeMention": (116, 37, 20),
}

# Doğan & Lu's Table 3 and section 3.3: NCBI, AZDC.
CORPUS_COUNTS = {
    "Abstracts": (793, 793),
    "Sentences": (6651, 2784),
    "Sentences with mentions": (3752, 1757),
    "Mentions": (6900, 3228),
    "SpecificDisease": (3924, None),
    "DiseaseClass": (1029, None),
    "Modifier": (1774, None),
    "CompositeMention": (173, None),
    "Unique mentions": (2161, 1202),
    "Unique SpecificDisease": (1349, None),
    "Unique DiseaseClass": (608, None),
    "Unique Modifier": (356, None),
    "Unique CompositeMention": (121, None),
}

# Doğan & Lu's Table 5 and section 3.5. (corpus, order): BANNER in 10-fold cross-validation.
CROSS_VALIDATION: dict[tuple[str, int], Figures] = {
    ("AZDC", 1): (78.8, 74.3, 76.4),
    ("ncbi-2012", 1): (85.9, 82.4, 84.0),
    ("AZDC", 2): (80.4, 75.2, 77.6),
    ("ncbi-2012", 2): (85.7, 82.0, 83.8),
    ("ncbi-2012:train", 1): (None, None, 84.5),
}
