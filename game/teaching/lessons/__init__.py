"""Lessons: data files played on the real engine. `Run` takes a learner through one."""
