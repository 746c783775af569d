package dev.afina.agent.speculate;

import dev.afina.agent.setup.Log;
import dev.afina.agent.site.PendingChecks;
import dev.afina.agent.site.ProbeRuntime;
import dev.afina.agent.site.Site;
import dev.afina.bytecode.LineRange;
import dev.afina.bytecode.MethodHeader;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** The loops that were found in the program's classes. */
final class SiteRegistry {
  private final boolean rehearse;
  private final PendingChecks checks;
  private final Log log;
  private final List<Site> sites = new CopyOnWriteArrayList<>();
  private final Queue<Unprobed> unprobed = new ConcurrentLinkedQueue<>();
  private final LoopSampler sampler = new LoopSampler();
  private final CountDownLatch first = new CountDownLatch(1);

  /** A nest that got no probe. */
  record Unprobed(String title, LineRange lines, String reason) {}

  SiteRegistry(boolean rehearse, PendingChecks checks, Log log) {
    this.checks = checks;
    this.log = log;
    this.rehearse = rehearse;
  }

  static String title(MethodHeader method) {
    return method.type().getClassName().replace('/', '.') + "." + method.name();
  }

  synchronized Site add(Site.Location location, @Nullable Site parent) {
    Site site = new Site(sites.size(), location, parent, checks, rehearse);
    ProbeRuntime.add(site);
    sites.add(site);
    sampler.watch(location.title(), location.lines());
    first.countDown();
    log.debug(location.title() + " has a probe in line", location.lines().first());
    return site;
  }

  void awaitFirst() throws InterruptedException {
    first.await();
  }

  boolean isFull() {
    return sites.size() >= ProbeRuntime.MOST;
  }

  LoopSampler sampler() {
    return sampler;
  }

  void leaveAlone(String title, LineRange lines, String reason) {
    if (unprobed.size() < ProbeRuntime.MOST) {
      unprobed.add(new Unprobed(title, lines, reason));
      sampler.watch(title, lines);
    }
  }

  /** Indexed by id. */
  List<Site> sites() {
    return Collections.unmodifiableList(sites);
  }

  List<Unprobed> unprobed() {
    return List.copyOf(unprobed);
  }
}
