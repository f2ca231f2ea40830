"""Descriptions turned into bqplot figures, matplotlib figures or HTML. Knows nothing of ROC."""
