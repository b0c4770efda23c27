"""The review of a battle: its win chances, its luck, and the choices that fell short."""
