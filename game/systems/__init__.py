"""A battle and its loop, the phases as esper Processors, and each side's view."""
