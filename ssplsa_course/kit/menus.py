"""What the menu item that runs the cells above is called, where the student is working."""

import sys

RUN_ABOVE_IN_LAB, RUN_ABOVE_IN_COLAB = "Run ▸ Run All Above Selected Cell", "Runtime ▸ Run before"
RUN_ABOVE = RUN_ABOVE_IN_COLAB if "google.colab" in sys.modules else RUN_ABOVE_IN_LAB
