package dev.afina.frontend.cxx.source;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.Span;
import dev.afina.frontend.cxx.clang.TranslationUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What code can name where a nest stands. */
public final class Names {
  private final UserFiles files;
  private final Cursor function;
  private final Span region;
  private final Set<Cursor> named;

  /** For a {@code region} of the outermost {@code function} around it. */
  public Names(UserFiles files, Cursor function, Span region) {
    this.files = files;
    this.function = function;
    this.region = region;
    named =
        function.walk().stream()
            .filter(each -> each.is(Kind.NAME, Kind.MEMBER))
            .flatMap(each -> each.referenced().stream())
            .collect(Collectors.toSet());
  }

  /** For a static member, or a class in another. */
  private boolean isAccessible(Cursor member) {
    return member.isPublic()
        || named.contains(member)
        || isInside(member.owner().orElse(member).type());
  }

  private boolean isInside(CxxType type) {
    return function
        .owners()
        .anyMatch(owner -> owner.kind().isClass() && owner.type().isSameClassAs(type));
  }

  /**
   * Whether the nest can name {@code member} of an object of {@code type}. A function that does so
   * itself is a friend.
   */
  public boolean isAccessible(Cursor member, CxxType type) {
    CxxType owner = member.owner().orElse(member).type();
    boolean isReached =
        owner.isSameClassAs(type)
            || type.inheritedMembers()
                .filter(
                    all -> all.stream().allMatch(each -> !each.is(Kind.BASE) || each.isPublic()))
                .isPresent();
    if (member.name().startsWith("_") && member.isStandard()) {
      return false;
    }
    return (isReached
            && (member.isPublic() || isInside(owner) || (member.isProtected() && isInside(type))))
        || (named.contains(member)
            && function.walk().stream()
                .anyMatch(use ->
                    use.is(Kind.MEMBER)
                        && use.referenced().equals(Optional.of(member))
                        && isOn(use, type)));
  }

  private boolean isOn(Cursor use, CxxType type) {
    CxxType object =
        use.operands().stream().findFirst().map(base -> base.bare().type()).orElse(null);
    return object == null
        ? isInside(type)
        : (object.isRawPointer() ? object.element() : object).isSameClassAs(type);
  }

  /** The name of {@code member} in an object of {@code type}, where another may hide it. */
  public String ofMember(Cursor member, CxxType type) {
    CxxType owner = member.owner().orElse(member).type();
    boolean isPlain =
        owner.isSameClassAs(type)
            || type.inheritedMembers()
                .filter(all ->
                    all.stream()
                            .filter(each -> each.name().equals(member.name()))
                            .map(Cursor::owner)
                            .distinct()
                            .count()
                        == 1)
                .isPresent();
    return (isPlain ? "" : owner.spelling() + "::") + member.name();
  }

  /** Empty if the nest cannot name {@code global}. */
  public Optional<String> ofGlobal(Cursor global) {
    if (files.tokensIn(region).stream().noneMatch(token -> token.is("using"))
        && function.walk().stream()
            .anyMatch(use ->
                use.is(Kind.NAME, Kind.MEMBER)
                    && region.contains(use.span())
                    && use.referenced().equals(Optional.of(global))
                    && use.text().equals(global.name()))) {
      return Optional.of(global.name());
    }
    List<Cursor> scopes =
        global
            .owners()
            .filter(owner -> !owner.is(Kind.LINKAGE) && !owner.isAnonymous())
            .toList()
            .reversed();
    if (!isDeclaredBefore(global)
        || !isAccessible(global)
        || scopes.stream()
            .anyMatch(owner ->
                owner.kind().isFunction() || owner.pattern().isPresent() || !isAccessible(owner))
        || global.pattern().isPresent()
        || global.text().startsWith("template")) {
      return Optional.empty();
    }
    return Optional.of(
        Stream.concat(scopes.stream(), Stream.of(global))
            .map(Cursor::name)
            .collect(Collectors.joining("::", "::", "")));
  }

  /** Whether the name of a {@code local} of the function still means it at the nest. */
  public boolean isVisible(Cursor local) {
    return function.walk().stream()
        .filter(each ->
            each.is(Kind.VARIABLE, Kind.PARAMETER)
                && each.name().equals(local.name())
                && each.span().end() <= region.start())
        .filter(each ->
            each.outwards()
                .filter(outer ->
                    outer.is(Kind.BLOCK, Kind.IF, Kind.SWITCH, Kind.LAMBDA)
                        || outer.kind().isLoop()
                        || outer.kind().isFunction())
                .limit(1)
                .allMatch(scope -> scope.span().meets(region)))
        .reduce((_, later) -> later)
        .map(Cursor::canonical)
        .equals(Optional.of(local));
  }

  /** Whether that is so in every file that compiles the nest. */
  boolean isDeclaredBefore(Cursor declaration) {
    TranslationUnit unit = files.unit();
    Span span = declaration.canonical().span();
    if (span.file().equals(region.file())) {
      return span.start() < region.start();
    }
    return unit.main().equals(unit.targetPath())
        ? unit.includedAt(span.file()) < region.start()
        : files
            .reachedFromTarget()
            .contains(
                declaration.isStandard()
                    ? declaration.name()
                    : span.file().getFileName().toString());
  }

  public boolean canName(CxxType type) {
    if (type.isReference() || type.isRawPointer()) {
      return canName(type.element());
    }
    String spelling = type.spelling();
    return !spelling.contains("(")
        && type.declaration()
            .map(declaration ->
                isAccessible(declaration)
                    && declaration.owners().noneMatch(owner -> owner.kind().isFunction())
                    && isDeclaredBefore(declaration.pattern().orElse(declaration)))
            .orElse(true)
        && type.arguments().stream()
            .filter(argument -> spelling.contains(argument.spelling()))
            .allMatch(argument -> canName(argument));
  }
}
