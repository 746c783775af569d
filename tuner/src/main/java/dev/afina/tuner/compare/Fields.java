package dev.afina.tuner.compare;

import java.util.List;

/**
 * Finds the numbers in a line. A time of day, an address, and the stars of a Fortran field that
 * overflowed count too. A regular expression would take several times as long.
 */
final class Fields {
  private static final List<String> NAMED_VALUES = List.of("inf", "infinity", "nan");
  private static final int FEWEST_STARS = 3;

  private final String text;
  private final char[] characters;

  Fields(String text) {
    this.text = text;
    characters = text.toCharArray();
  }

  /** The end of the field that begins at {@code start}, or {@code start} if none does. */
  int endOf(int start) {
    if (at(start) == ' ') {
      return start;
    }
    if (at(start) == '0' && lowerCaseAt(start + 1) == 'x' && isHexDigit(start + 2)) {
      int end = start + 2;
      while (isHexDigit(end)) {
        end++;
      }
      return end;
    }
    if (at(start) == '*') {
      int end = start;
      while (at(end) == '*') {
        end++;
      }
      return end - start >= FEWEST_STARS ? end : start;
    }
    int first = afterSign(start);
    if (isDigit(at(first) == '.' ? first + 1 : first)) {
      return endOfDecimal(first);
    }
    for (String name : isInWord(first - 1) || !isInWord(first) ? List.<String>of() : NAMED_VALUES) {
      if (text.regionMatches(true, first, name, 0, name.length())
          && !isInWord(first + name.length())) {
        return first + name.length();
      }
    }
    return start;
  }

  private int endOfDecimal(int start) {
    int end = start;
    // From the point to the colon, ASCII has only the slash and the digits.
    while (end < characters.length
        && characters[end] >= '.'
        && characters[end] <= ':'
        && characters[end] != '/') {
      end++;
    }
    if (isExponent(end)) {
      end = afterSign(end + 1);
      while (isDigit(end)) {
        end++;
      }
    }
    return end;
  }

  private boolean isExponent(int index) {
    return (lowerCaseAt(index) == 'e' || lowerCaseAt(index) == 'd')
        && isDigit(afterSign(index + 1));
  }

  private int afterSign(int index) {
    return at(index) == '-' || at(index) == '+' ? index + 1 : index;
  }

  private boolean isDigit(int index) {
    return at(index) >= '0' && at(index) <= '9';
  }

  private boolean isHexDigit(int index) {
    return isDigit(index) || (lowerCaseAt(index) >= 'a' && lowerCaseAt(index) <= 'f');
  }

  private boolean isInWord(int index) {
    return isDigit(index)
        || at(index) == '_'
        || (lowerCaseAt(index) >= 'a' && lowerCaseAt(index) <= 'z');
  }

  private char lowerCaseAt(int index) {
    return Character.toLowerCase(at(index));
  }

  /** There are spaces around the text. */
  private char at(int index) {
    return index >= 0 && index < characters.length ? characters[index] : ' ';
  }
}
