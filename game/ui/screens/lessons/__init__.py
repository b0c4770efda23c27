"""The course, and a lesson being played on the battle screen."""
