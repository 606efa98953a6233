import { t, template, word } from "../../base/text.mjs";
import { ledger } from "../../bridge/ledger.mjs";
import { drawFigure, placesOn, viewOf } from "../../bridge/views.mjs";
import { bindKey } from "../../controls/keys.mjs";
import { FormWindow } from "../../windows/form-window.mjs";
import { currentAim, hasBucket, setAim } from "./aim.mjs";
import { lexicon, placeNamed } from "./lexicon.mjs";
import { bodyPlan } from "./sheet.mjs";

const ICON = "fa-solid fa-crosshairs";
const SIDES = ["right", "", "left"];
const SIDED = /^(left|right)_/;

/** Every place that the tables let one aim at, with its penalty, beside the target's figure. */
class AimPicker extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-aim",
    window: { title: "WOUNDLEDGER.Gurps.Aim.Title", icon: ICON },
    position: { width: 740 },
    actions: { aim: AimPicker.#aim },
  };

  /** @override */
  static PARTS = { aim: { template: template("aim") } };

  #side = "";
  /** @type {Protocol.Place[]} Those of the target's body. */
  #places = [];

  /** @override */
  opened() {
    this.follow(["targetToken"], () => this.render());
    this.element.addEventListener("change", ({ target }) => {
      this.#side = /** @type {HTMLInputElement} */ (target).value;
      this.render();
    });
    for (const type of ["pointerover", "focusin"])
      this.element.addEventListener(type, ({ target }) => this.#point(/** @type {Element} */ (target)));
  }

  /** @override */
  async context() {
    const target = game.user.targets.first()?.actor;
    const view = target && viewOf(target);
    const figure = view?.figure ?? (target ? likelyFigure(target) : undefined);
    const aimed = currentAim();
    this.#places = ledger.rules ? placesOn(figure) : lexicon().places;
    const unsided = this.#places.filter(({ name }) => !isOneOfAPair(name));
    /** @param {Protocol.Place} either */
    const offer = (either) => {
      const place = placeNamed(`${this.#side}_${either.name}`) ?? either;
      const label = word(either.area ? either.name : place.name);
      return { name: place.name, label, penalty: penaltyOf(place), isAimed: place.name === aimed?.name };
    };
    return {
      figure: drawFigure(figure, view?.marks),
      target: view?.name,
      sides: SIDES.map((side) => ({
        side,
        label: t(`Gurps.Aim.Side.${side || "either"}`),
        on: side === this.#side,
      })),
      areas: unsided
        .filter(({ area }) => !area)
        .map((area) => ({
          ...offer(area),
          parts: unsided.filter((part) => part.area === area.name).map(offer),
        })),
      aimed,
    };
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onRender(context, options) {
    await super._onRender(context, options);
    for (const shape of this.#regions()) {
      const place = placeShownBy(shape.dataset.region ?? "", this.#places);
      if (place) Object.assign(shape.dataset, { action: "aim", place: place.name });
    }
    this.#point(this.element);
  }

  #regions() {
    return /** @type {NodeListOf<SVGElement>} */ (this.element.querySelectorAll("[data-region]"));
  }

  /**
   * Show on the figure what a click on this element would aim at, or else what is aimed at now.
   * @param {Element} element
   */
  #point(element) {
    const place =
      placeNamed(element.closest("[data-place]")?.getAttribute("data-place") ?? "") ?? currentAim();
    const lit = /** @type {string[]} */ (place?.figure ?? []);
    for (const shape of this.#regions())
      shape.classList.toggle("lit", lit.includes(shape.dataset.region ?? ""));
    const caption = place ? `${word(place.name)} ${penaltyOf(place)}` : t("Gurps.Aim.Nowhere");
    this.element.querySelector("figcaption")?.replaceChildren(caption);
  }

  /**
   * @this {AimPicker}
   * @param {Event} _event
   * @param {HTMLElement} chosen
   */
  static #aim(_event, chosen) {
    setAim(placeNamed(chosen.dataset.place ?? ""));
    this.close();
  }
}

export function registerAimPicker() {
  const forAll = { name: "Gurps.Aim.Title", restricted: false };
  bindKey("aim", { key: "KeyH", modifiers: ["ALT"] }, openAimPicker, forAll);
}

/** @returns {WoundLedger.Button} */
export function aimButton() {
  return { name: "aim", icon: ICON, label: t("Gurps.Aim.Title"), onClick: openAimPicker, forPlayers: true };
}

function openAimPicker() {
  if (!hasBucket()) ui.notifications.warn(t("Missing.Notice", { feature: t("Missing.Bucket") }));
  else if (!lexicon().places.length) ui.notifications.warn(t("Gurps.Aim.Unpaired"));
  else new AimPicker().show();
}

/**
 * Until the ledger has read its sheet, the figure that has most of the words of its body plan.
 * @param {Actor} actor
 */
function likelyFigure(actor) {
  const plan = bodyPlan(actor).toLowerCase();
  const named = Object.keys(ledger.rules?.figures ?? {}).filter((name) =>
    name.split("_").every((each) => plan.includes(each)),
  );
  return named.sort((a, b) => b.length - a.length).at(0);
}

/** @param {string} name */
function isOneOfAPair(name) {
  return SIDED.test(name) && Boolean(placeNamed(name.replace(SIDED, "")));
}

/**
 * A region is named as a place is, or else belongs to an area: the chest to the torso.
 * @param {string} region
 * @param {Protocol.Place[]} places
 */
function placeShownBy(region, places) {
  const shows = (/** @type {Protocol.Place} */ { figure }) => figure.some((each) => each === region);
  return placeNamed(region) ?? places.find((place) => !place.area && shows(place));
}

/** @param {Protocol.Place} place */
function penaltyOf({ aim_penalty: penalty }) {
  return penalty ? penalty.signedString() : "0";
}
