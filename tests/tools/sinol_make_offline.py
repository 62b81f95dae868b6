"""Runs sinol-make without its downloads of sio2jail and oicompare, and without its update check."""

from unittest.mock import patch

import sinol_make

if __name__ == "__main__":
    with (
        patch("sinol_make.check_sio2jail"),
        patch("sinol_make.helpers.oicompare.check_and_download"),
        patch("sinol_make.util.check_for_updates", return_value=None),
    ):
        sinol_make.main()
