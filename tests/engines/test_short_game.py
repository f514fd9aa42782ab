import time

from selenium.common import ElementNotInteractableException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from app.game import record
from tests.support.games import BOT
from tests.support.notation import GOOD_CARD, everyone_plays, table


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def tap(browser, selector, then):
    time.sleep(0.7)
    # On a busy machine WebKit may still be laying the page out.
    wait = WebDriverWait(browser, 15, ignored_exceptions=[ElementNotInteractableException])
    wait.until(lambda _: find(browser, selector).click() or True)
    return find(browser, then)


def test_from_the_home_page_to_the_results(browser, site):
    address, signer = site
    browser.get(address)
    tap(browser, ".hero .primary", "#name-1").send_keys("Ann")
    find(browser, "#name-2").send_keys("Bob")
    tap(browser, "#start", "[data-phase=pass][data-after=start]")
    assert browser.execute_script("return document.documentElement.scrollHeight <= innerHeight")
    tap(browser, "[data-roll]", '[data-rolls="1"]')
    face = tap(browser, "#die-2", "#die-2[aria-pressed=true]").get_attribute("data-face")
    tap(browser, "[data-roll]", '[data-rolls="2"]')
    assert find(browser, "#die-2[aria-pressed=true]").get_attribute("data-face") == face

    tap(browser, "#die-1", "#die-1[aria-pressed=true]")
    ActionChains(browser).send_keys(Keys.ARROW_DOWN).perform()
    assert find(browser, "[value=ones]:focus").value_of_css_property("outline-style") == "solid"
    ActionChains(browser).send_keys(Keys.ENTER).perform()
    find(browser, '[data-cell="1:ones"][data-latest]')

    browser.back()
    time.sleep(1)  # WebKit's driver cannot search a page while it reloads.
    WebDriverWait(browser, 45).until(lambda _: find(browser, ".hero .primary[data-open]"))

    last_round = record.write(everyone_plays(table("Ann", BOT), *GOOD_CARD[:-1]))
    browser.delete_cookie("tactics")
    browser.add_cookie({"name": "tactics", "value": signer.dumps({"game": last_round})})
    browser.get(f"{address}/play/tactics")
    tap(browser, "[data-roll]", "[data-phase=turn]")
    tap(browser, "[value=chance]", ".frame")
    find(browser, "[data-phase=over] [data-winner]")
    assert len(browser.find_elements(By.CSS_SELECTOR, "[data-written]")) == 26
