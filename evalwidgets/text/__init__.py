"""Number formats, wording per language and escaping."""
