"""The replay viewer, and the review that is built on it."""
