"""What the referee's table and the skirmish builder share: a draft, and the tools that edit it."""
