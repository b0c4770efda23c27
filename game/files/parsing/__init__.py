"""Text and TOML as people type and save them."""
