package dev.afina.refactor.source;

import dev.afina.frontend.text.Edit;
import java.util.List;

/** What a refactoring did, in a phrase, and the edits that do it. */
public record Refactored(String summary, List<Edit> edits) {}
