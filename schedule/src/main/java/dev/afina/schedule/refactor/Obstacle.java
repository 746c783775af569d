package dev.afina.schedule.refactor;
import dev.afina.nest.Objection;
enum Obstacle implements Objection { NOT_AVAILABLE;
@Override public String template() { return "%s is not available"; } }
