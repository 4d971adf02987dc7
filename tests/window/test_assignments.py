"""Writing a ready assignment and one's own, and packing one again."""

import zipfile

import driver

TEST = "game: tron\nboard:\n1 . .\n. . 2\nexpect: avoid up\n"


def tests_in(folder):
    with zipfile.ZipFile(folder / "student.zip") as archive:
        return [name.rpartition("/")[2] for name in archive.namelist() if ".scenario" in name]


class Assignments(driver.WindowTest):
    def test_a_ready_one_is_written_with_the_keyboard(self):
        window = self.start()
        window.act("new-assignment")
        window.wait_for_windows(2)
        window.key("Tab", "Down", "space", "Return")
        window.see("Public tests: 9. Hidden tests: 5. Points: 20. Their checker")
        self.assertIn("02-round-the-marsh.scenario", tests_in(window.home / "maze-search"))

    def test_ones_own_is_written_and_packed_again(self):
        window = self.start()
        (window.home / "mine").mkdir()
        (window.home / "mine/a.scenario").write_text(TEST)
        window.act("new-assignment")
        window.wait_for_windows(2)
        window.click(window.find("From my own tests", "label"))
        window.click("Write")
        window.see("Choose your folder of tests.")
        window.click("Choose a Folder of Scenarios")
        window.choose_file(window.home / "mine", "Folder of Tests")
        window.click("Write")
        window.see("Public tests: 1. Hidden tests: 0.")
        window.key("Escape")
        window.wait_for_windows(1)

        folder = window.home / "assignment"
        (folder / "tests/a.scenario").write_text(TEST + "hidden: yes\n")
        (folder / "tests/b.scenario").write_text(TEST)
        window.act("pack-assignment")
        window.choose_file(folder, "Choose the Assignment to Pack")
        window.see("Public tests: 1. Hidden tests: 1.")
        self.assertEqual(tests_in(folder), ["b.scenario"])


if __name__ == "__main__":
    driver.main()
