"""The views of one threshold on a two-class problem."""
