"""Pure functions from metrics to frozen descriptions of charts and tables."""
