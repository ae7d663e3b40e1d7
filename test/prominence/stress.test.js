import { expect, test } from "vitest";
import { stressedVowel } from "../../scripts/models/stress.js";

test.each([
  ["cs", "děkuji", 3, 0],
  ["el", "Καλημέρα,", 4, 2],
  ["es", "hablar", 2, 1],
  ["es", "música", 3, 0],
  ["es", "ventanas", 3, 1],
  ["pl", "herbata", 3, 1],
  ["en", "never", 2, 0],
  ["fr", "chocolat", 3, 2],
  ["de", "Papier", 2, undefined],
  ["es", "ventanas", 2, undefined],
])("the training label for %s %s with %d vowels found is %s", (language, word, count, stressed) => {
  expect(stressedVowel(language, word, [...new Array(count).keys()])).toBe(stressed);
});
