"""The feature-based systems that the papers compare with: a CRF and a linear SVM."""
