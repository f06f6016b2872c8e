"""Tell a stored picture from a fresh one, by the signature inside each PNG and not by its pixels."""

import base64
import io
import json

import numpy as np
from PIL import Image

TOLERANCE = 0.03  # of a series' largest value: a fit's last digits differ between machines


def signatures(outputs):
    pictures = [output["data"]["image/png"] for output in outputs if "image/png" in output.get("data", {})]
    return [json.loads(Image.open(io.BytesIO(base64.b64decode(png))).info.get("Comment", "{}")) for png in pictures]


def differences(stored, fresh, numbers_may_vary=False):
    """What the stored outputs' pictures show that the fresh ones do not."""
    found = []
    for old, new in zip(signatures(stored), signatures(fresh), strict=True):
        if old.get("words") != new["words"]:
            found.append(f"the titles were {old.get('words')!r}, and are {new['words']!r}")
        elif not numbers_may_vary:
            for name in old["numbers"] | new["numbers"]:
                before, now = (np.array(picture["numbers"].get(name, [])).reshape(-1, 4) for picture in (old, new))
                if before.shape != now.shape or np.any(abs(before - now) > TOLERANCE * now[:, :1] + 1e-6):
                    found.append(f"the numbers of {name!r} have changed")
    return found
