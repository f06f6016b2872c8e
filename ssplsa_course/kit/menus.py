"""What the menu item that runs the cells above is called, where the student is working."""

import sys

RUN_ABOVE = "Runtime ▸ Run before" if "google.colab" in sys.modules else "Run ▸ Run All Above Selected Cell"
