"""Every formula, once, as immutable values. Loads no widget or plot library."""
