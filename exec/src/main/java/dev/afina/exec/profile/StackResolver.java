package dev.afina.exec.profile;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.afina.exec.profile.Recording.Site;
import dev.afina.exec.profile.Recording.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the addresses and weights of a recording into procedures, lines and shares. */
final class StackResolver {
  /** A run that is busy for longer without a sample could not be sampled. */
  private static final double MOST_UNSAMPLED_SECONDS = 0.1;

  private final Recording recording;
  private final ProgramFiles files;

  /** The frames at each site in the project's own code. There are none in a stub of the linker. */
  private final Map<Site, List<Frame>> own = new HashMap<>();

  private final Map<Site, Optional<Category>> categories = new HashMap<>();
  private final Map<String, String> demangled;

  StackResolver(Recording recording, ProgramFiles files, Symbolizer symbolizer) throws IOException {
    this.recording = recording;
    this.files = files;
    List<Site> sites =
        recording.stacks().stream().flatMap(stack -> stack.sites().stream()).distinct().toList();
    for (List<Site> ofModule : sites.stream().collect(groupingBy(Site::module)).values()) {
      Optional<Path> binary = files.binary(ofModule.getFirst().module());
      if (binary.isPresent()) {
        List<Long> addresses = ofModule.stream().map(Site::address).distinct().toList();
        addOwn(ofModule, symbolizer.framesAt(binary.get(), addresses));
      }
    }
    demangled =
        symbolizer.demangled(
            Stream.concat(
                    own.values().stream().flatMap(List::stream).map(Frame::procedure),
                    sites.stream().flatMap(site -> Stream.of(site.symbol(), site.callee())))
                .filter(ProcedureNames::isMangled)
                .map(ProcedureNames::withoutClone)
                .distinct()
                .toList());
    Map<Frame, Frame> renamed = new HashMap<>();
    own.replaceAll((_, frames) ->
        frames.stream().map(frame -> renamed.computeIfAbsent(frame, this::inUsersTerms)).toList());
  }

  /** In a file that has lines, a function without any comes from a static library. */
  private void addOwn(List<Site> sites, Map<Long, List<Frame>> found) {
    Set<String> withLines =
        sites.stream()
            .filter(site ->
                found.getOrDefault(site.address(), List.of()).stream().anyMatch(Frame::hasLine))
            .map(Site::symbol)
            .collect(toSet());
    for (Site site : sites) {
      List<Frame> frames = new ArrayList<>(found.getOrDefault(site.address(), List.of()));
      if (withLines.contains(site.symbol()) && !frames.isEmpty()) {
        // Debug information may lack the class and the namespace, or name an outlined region.
        if (ProcedureNames.isMangled(site.symbol()) || frames.getLast().procedure().isEmpty()) {
          Frame last = frames.removeLast();
          frames.add(new Frame(site.symbol(), last.file(), last.line()));
        }
        own.put(site, frames);
      } else if (!withLines.isEmpty() && site.symbol().isEmpty()) {
        own.put(site, List.of());
      } else if (withLines.isEmpty() && categoryOf(site).isEmpty()) {
        own.put(site, List.of(new Frame(nameOf(site), "", 0)));
      }
    }
  }

  private Frame inUsersTerms(Frame frame) {
    String file = frame.file().isEmpty() ? "" : files.source(frame.file());
    return new Frame(
        ProcedureNames.inSource(frame.procedure(), file, demangled), file, frame.line());
  }

  Profile profile() {
    double seconds = recording.seconds();
    double total = recording.stacks().stream().mapToDouble(Stack::weight).sum();
    double busySeconds = Math.max(0, seconds - recording.waitingSeconds());
    double systemShare = recording.kernelSampled() ? 0 : recording.systemShare();
    if (total == 0 && busySeconds * (1 - systemShare) > MOST_UNSAMPLED_SECONDS) {
      return Profile.NONE;
    }
    double busy = busySeconds / seconds;
    double sampled = total == 0 ? 0 : busy * (1 - systemShare);
    List<Sample> samples = new ArrayList<>();
    for (Stack stack : recording.stacks()) {
      samples.add(sampleOf(stack, sampled * stack.weight() / total));
    }
    samples.add(new Sample(Category.KERNEL, List.of(), busy - sampled));
    samples.add(new Sample(Category.WAITING, List.of(), 1 - busy));
    return new Profile(
        seconds, recording.processes(), recording.threads(), Samples.merged(samples));
  }

  private Sample sampleOf(Stack stack, double share) {
    List<Site> sites = stack.sites();
    List<Site> foreign = sites.stream().takeWhile(site -> !own.containsKey(site)).toList();
    List<Frame> frames = new ArrayList<>();
    Category category = Category.PROGRAM;
    if (!foreign.isEmpty()) {
      boolean called = foreign.size() < sites.size();
      String callee = called ? sites.get(foreign.size()).callee() : "";
      // The outermost library decides: a copy or a wait inside MPI is MPI's time.
      Optional<Site> known =
          foreign.reversed().stream().filter(site -> categoryOf(site).isPresent()).findFirst();
      category =
          Libraries.ofFunction(callee)
              .or(() -> known.flatMap(this::categoryOf))
              .orElse(Category.LIBRARY);
      String name =
          !callee.isEmpty()
              ? callee
              : called ? nameOf(foreign.getLast()) : moduleName(known.orElse(foreign.getFirst()));
      frames.add(new Frame(ProcedureNames.inSource(name, "", demangled), "", 0));
    }
    sites.stream()
        .flatMap(site -> own.getOrDefault(site, List.of()).stream())
        .distinct()
        .forEach(frames::add);
    return new Sample(stack.inKernel() ? Category.KERNEL : category, frames, share);
  }

  private Optional<Category> categoryOf(Site site) {
    return categories.computeIfAbsent(
        site, _ -> Libraries.ofFile(fileName(site)).or(() -> Libraries.ofFunction(site.symbol())));
  }

  private static String nameOf(Site site) {
    return site.symbol().isEmpty() ? moduleName(site) : site.symbol();
  }

  /** In brackets, so that it is not taken for a procedure. */
  private static String moduleName(Site site) {
    return "[" + fileName(site) + "]";
  }

  private static String fileName(Site site) {
    String name = site.module().substring(site.module().lastIndexOf('/') + 1);
    return name.isEmpty() ? "generated code" : name.replaceAll("^\\[|]$", "");
  }
}
