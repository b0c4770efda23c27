"""Breaking, fleeing and rallying."""
