"""The --html page in headless Chromium. $FLAGFALL is the binary."""

import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

SAMPLE = (pathlib.Path(__file__).parent.parent / "data" / "sample.pgn").read_text()
MARKUP = "</script><img src=x><!-- & \\"
DRAWN_GAME = f"""
[Site "https://example.org/game?a=1&b=2"]
[White "{MARKUP}\\"]
[FEN "7k/8/6K1/8/8/8/8/R7 b - - 0 40"]
[Termination "Time forfeit"]
1/2-1/2
"""


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.page = pathlib.Path(folder.name) / "report.html"
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
        flags += " disable-component-update disable-sync window-size=1280,1000"
        for flag in flags.split() + (["no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(f"--{flag}")
        cls.browser = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def show(self, games):
        command = [os.environ["FLAGFALL"], "audit", "-", "--html", self.page]
        subprocess.run(command, input=games.encode(), stdout=subprocess.DEVNULL, check=True)
        self.browser.get(self.page.as_uri())

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        [element] = self.all(selector)
        return element

    def test_totals_chart_and_proof(self):
        self.show(SAMPLE)
        self.assertEqual([tile.text for tile in self.all("#totals dd")], list("54300"))
        self.assertEqual(len(self.all(".card .board")), 3)
        self.assertEqual(len(self.all(".board .frozen")), 8)
        self.assertEqual(len(self.all(".board .white-reach")), 24)
        bars = self.all("#chart rect")
        self.assertEqual(len(bars), 3)
        bars[0].click()
        self.assertIn("game 3", self.one(".card").text)

    def test_a_line_is_stepped_through(self):
        self.show(DRAWN_GAME)

        def men():
            return [man.get_attribute("outerHTML") for man in self.all(".board use")]

        start = men()
        self.one("[aria-label=End]").click()
        self.assertRegex(self.one(".line [aria-current=true]").text, "#$")
        self.assertNotEqual(men(), start)
        self.assertEqual(len(men()), 3)
        self.one("[aria-label=Start]").click()
        self.assertEqual(men(), start)
        self.one("[aria-label=Forward]").click()
        self.assertEqual(self.one(".line [aria-current=true]").text, "40… Kg8")

    def test_names_stay_text_and_only_http_is_linked(self):
        self.show(SAMPLE.replace('[Site "?"]', '[Site "javascript:alert(1)"]') + DRAWN_GAME)
        self.assertIn(MARKUP, self.all(".card")[3].text)
        self.assertIn("javascript:alert(1)", self.all(".card")[0].text)
        self.assertEqual(self.all("img"), [])
        self.assertEqual(self.one("a").get_attribute("href"), "https://example.org/game?a=1&b=2")

    def test_no_findings(self):
        self.show("")
        self.assertIn("nothing to report", self.one("main").text)

    def test_a_hundred_thousand_findings(self):
        self.show("4k3/7r/8/8/8/8/8/K7 b\n" * 99_999 + "horde 4k3/8/8/8/8/8/8/Q7 b\n")
        self.assertEqual(len(self.all(".card")), 24)
        self.one("#next").click()
        self.assertEqual(self.one("#shown").text, "25 to 48 of 100,000")
        Select(self.one("[name=variant]")).select_by_value("Horde")
        self.assertIn("game 100000", self.one(".card").text)
