package dev.afina.frontend.cxx.source;

import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the text of a function does with its own variables. */
public final class LocalUses {
  /** These keep no address of what they are given. */
  private static final Pattern BORROWS =
      Pattern.compile(
          "min|max|clamp|swap|abs|pow|fill|fill_n|assign|resize|push_back|vector|valarray|complex|operator.*");

  private enum First {
    NONE,
    READ,
    STORE
  }

  private final Map<Cursor, Map<Cursor, List<Cursor>>> byFunction = new HashMap<>();

  /** The outermost function around a local, which is not the lambda that may hold it. */
  private static Optional<Cursor> functionOf(Cursor local) {
    return local
        .owners()
        .filter(owner -> owner.kind().isFunction())
        .reduce((_, outer) -> outer)
        .flatMap(Cursor::definition);
  }

  private List<Cursor> usesOf(Cursor local) {
    // An instantiation of a generic lambda has its own copies.
    return Stream.concat(
            functionOf(local).stream(), local.owner().flatMap(Cursor::definition).stream())
        .distinct()
        .flatMap(function ->
            byFunction
                .computeIfAbsent(function, LocalUses::index)
                .getOrDefault(local, List.of())
                .stream())
        .distinct()
        .toList();
  }

  private static Map<Cursor, List<Cursor>> index(Cursor function) {
    return function.walk().stream()
        .filter(each -> each.is(Kind.NAME) && each.referenced().isPresent())
        .collect(Collectors.groupingBy(use -> use.referenced().orElseThrow()));
  }

  /** A choice between variables names one of them too. */
  private static Cursor withParentheses(Cursor use) {
    return use.parent()
        .filter(parent ->
            parent.is(Kind.PARENTHESES)
                || (parent.is(Kind.CONDITIONAL) && parent.operands().indexOf(use) > 0))
        .map(LocalUses::withParentheses)
        .orElse(use);
  }

  /** Whether clang takes only the value there, or makes it const. */
  private static boolean isRead(Cursor use) {
    return withParentheses(use)
        .parent()
        .filter(parent -> parent.isImplicit() && !parent.type().isClass())
        .isPresent();
  }

  private static boolean isAssigned(Cursor use) {
    Cursor operand = withParentheses(use);
    return operand
        .parent()
        .filter(parent ->
            parent.operands().indexOf(operand) == 0
                && (parent.is(Kind.UPDATE)
                    || (parent.is(Kind.BINARY, Kind.UNARY)
                        && parent.operator().matches("=|\\+\\+|--"))))
        .isPresent();
  }

  /** Whether a number or a pointer may get another value after its declaration. */
  public boolean isModified(Cursor local) {
    return !local.type().isConst() && !usesOf(local).stream().allMatch(LocalUses::isRead);
  }

  public boolean isModifiedIn(Cursor local, Span code) {
    return usesOf(local).stream()
        .anyMatch(use ->
            code.contains(use.span())
                && !isRead(use)
                && withParentheses(use).parent().filter(list -> list.is(Kind.LIST)).isEmpty());
  }

  /** Whether code outside {@code region} may keep its address. */
  public boolean isExposed(Cursor local, Span region) {
    boolean isValue = local.type().number().isPresent() || local.type().isRawPointer();
    return local.isGlobal()
        || usesOf(local).stream()
            .anyMatch(use -> !region.contains(use.span()) && !(isValue && keepsNoAddress(use)));
  }

  private static boolean keepsNoAddress(Cursor use) {
    Cursor operand = withParentheses(use);
    if (isAssigned(use)) {
      // An assignment is a name for its target.
      return operand
          .parent()
          .flatMap(Cursor::parent)
          .filter(user ->
              user.is(Kind.VARIABLE, Kind.CALL, Kind.RETURN)
                  || (user.is(Kind.UNARY) && user.operator().equals("&")))
          .isEmpty();
    }
    if (isRead(use) && !operand.parent().orElseThrow().type().isConst()) {
      return true;
    }
    return operand
        .outwards()
        .skip(1)
        .dropWhile(Cursor::isImplicit)
        .limit(1)
        .anyMatch(call ->
            call.is(Kind.CALL)
                && call.referenced()
                    .filter(
                        callee -> callee.isStandard() && BORROWS.matcher(callee.name()).matches())
                    .isPresent()
                && call.parent()
                    .filter(user ->
                        user.is(Kind.VARIABLE) ? user.type().isReference() : user.is(Kind.UNARY))
                    .isEmpty());
  }

  /**
   * The index of the last statement of {@code block} that needs what {@code declaration} declares.
   */
  public static int lastUserOf(Cursor declaration, List<Cursor> block) {
    List<Cursor> declared = declaration.children();
    // A type or a using directive may be needed where no cursor shows it, and so may a destructor.
    if (!declared.stream()
        .allMatch(each ->
            each.is(Kind.VARIABLE)
                && (!each.type().isClass() || each.type().isStandard("vector|array")))) {
      return block.size() - 1;
    }
    Pattern names =
        Pattern.compile(
            declared.stream()
                .map(each -> Pattern.quote(each.name()))
                .collect(Collectors.joining("|", "\\b(", ")\\b")));
    Cursor whole = declaration.parent().orElseThrow();
    // The text shows what other builds compile, too.
    int lastNamed =
        whole.span().start()
            + Lexer.tokens(whole.text()).stream()
                .filter(token -> names.matcher(token.text()).find())
                .mapToInt(Token::start)
                .max()
                .orElse(0);
    return IntStream.range(0, block.size())
        .filter(at ->
            at == 0
                || block.get(at - 1).span().end() <= lastNamed
                || block.get(at).walk().stream()
                    .anyMatch(each -> each.referenced().filter(declared::contains).isPresent()))
        .max()
        .orElse(0);
  }

  /** Whether only {@code region} names an array, and no earlier run of it has left values there. */
  public boolean isOnlyIn(Cursor local, Cursor first, Span region) {
    return !local.isGlobal()
        && local.is(Kind.VARIABLE)
        && usesOf(local).stream().allMatch(use -> region.contains(use.span()))
        && first
            .outwards()
            .skip(1)
            .allMatch(outer ->
                !(outer.kind().isLoop() || outer.is(Kind.LAMBDA))
                    || outer.span().contains(local.span()))
        && !hasJumps(local);
  }

  private static boolean hasJumps(Cursor local) {
    return functionOf(local).stream()
        .flatMap(function -> function.walk().stream())
        .anyMatch(each -> each.is(Kind.LABEL, Kind.TRY));
  }

  /** Whether code after the statement {@code last} may read the value that a scalar has then. */
  public boolean isLiveAfter(Cursor local, Cursor last) {
    if (hasJumps(local)
        || usesOf(local).stream()
            .anyMatch(use ->
                use.outwards()
                    .anyMatch(
                        outer -> outer.is(Kind.LAMBDA) && !outer.span().contains(local.span())))) {
      return true;
    }
    Cursor inner = last;
    for (Cursor outer : last.outwards().skip(1).takeWhile(Cursor::isStatement).toList()) {
      List<Cursor> parts = outer.operands();
      List<Cursor> next =
          outer.is(Kind.BLOCK) ? parts.subList(parts.indexOf(inner) + 1, parts.size()) : List.of();
      if (outer.kind().isLoop() && !parts.getLast().span().contains(local.span())) {
        if (parts.stream().anyMatch(part -> firstUse(local, List.of(part)) == First.READ)) {
          return true;
        }
      }
      First first = firstUse(local, next);
      // A break or a continue may pass the store by.
      if (first == First.READ) {
        return true;
      }
      if (first == First.STORE
          && next.stream()
              .flatMap(each -> each.walk().stream())
              .noneMatch(each -> each.is(Kind.BREAK, Kind.CONTINUE, Kind.CASE))) {
        return false;
      }
      inner = outer;
    }
    return false;
  }

  private First firstUse(Cursor local, List<Cursor> statements) {
    for (Cursor statement : statements) {
      List<Cursor> parts = statement.operands();
      First first =
          usesOf(local).stream().noneMatch(use -> statement.span().meets(use.span()))
              ? First.NONE
              : switch (statement.kind()) {
                case BLOCK -> firstUse(local, parts);
                case FOR ->
                    parts.size() == 4 && firstUse(local, parts.subList(0, 1)) == First.STORE
                        ? First.STORE
                        : readsFirst(local, parts);
                case IF, WHILE -> readsFirst(local, parts);
                case BINARY ->
                    statement.operator().equals("=")
                            && parts.getFirst().is(Kind.NAME)
                            && parts.getFirst().referenced().equals(Optional.of(local))
                            && parts.getLast().walk().stream().noneMatch(usesOf(local)::contains)
                        ? First.STORE
                        : First.READ;
                default -> First.READ;
              };
      if (first != First.NONE) {
        return first;
      }
    }
    return First.NONE;
  }

  private First readsFirst(Cursor local, List<Cursor> parts) {
    return parts.stream().anyMatch(part -> firstUse(local, List.of(part)) == First.READ)
        ? First.READ
        : First.NONE;
  }
}
