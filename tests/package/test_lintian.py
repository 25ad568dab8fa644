"""The Debian packages against Debian's policy."""

import unittest

from support import attempt, deb


class LintianTest(unittest.TestCase):
    def test_there_is_no_error_or_warning(self):
        verdict = attempt("lintian", "--fail-on=error,warning", deb("kinema"), deb("libkinema-dev"))
        self.assertEqual(verdict.returncode, 0, verdict.stdout + verdict.stderr)
