"""The campaign: choosing one, raising a warband, and all that lies between its battles."""
