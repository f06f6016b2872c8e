"""Each lesson's figures. They draw what the notebook has computed."""
