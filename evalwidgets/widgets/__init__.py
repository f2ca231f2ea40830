"""Traits, gestures and layout. Holds no formula."""
