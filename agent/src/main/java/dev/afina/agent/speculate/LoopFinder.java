package dev.afina.agent.speculate;

import dev.afina.agent.instrument.Instrumenter;
import dev.afina.agent.instrument.Visibility;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.SkipList;
import dev.afina.agent.site.Site;
import dev.afina.bytecode.Outline;
import dev.afina.bytecode.loops.Sieve;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Looks at each of the program's classes as it loads. */
final class LoopFinder implements ClassFileTransformer {
  private final Register register;
  private final ClassFiles classFiles;
  private final SkipList skip;
  private final Log log;
  private final Visibility visibility = new Visibility();

  LoopFinder(Register register, ClassFiles classFiles, SkipList skip, Log log) {
    this.register = register;
    this.classFiles = classFiles;
    this.skip = skip;
    this.log = log;
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (loader == null || name == null || !Instrumenter.isProgram(module, loader, name)) {
      return null;
    }
    if (redefined != null) {
      classFiles.forget(loader, name);
      for (Site site : register.sites()) {
        site.leaveAlone("a class was redefined, which a version might have inlined");
      }
      return null;
    }
    classFiles.note(loader, name, original);
    try {
      return probe(loader, original);
    } catch (RuntimeException failure) {
      log.debug("left " + name + " as it is:", failure);
      return null;
    }
  }

  private byte @Nullable [] probe(ClassLoader loader, byte[] classFile) {
    ClassReader type = new ClassReader(classFile);
    List<Outline> methods = Outline.allIn(type);
    Map<Integer, BitSet> promising = new HashMap<>();
    for (int place = 0; place < methods.size(); place++) {
      Outline method = methods.get(place);
      if (method.mayLoop()) {
        Sieve.Finding finding = Sieve.sift(method);
        if (!finding.hopeless().isEmpty()) {
          register.leaveAlone(Register.title(method), 0, "it " + finding.hopeless());
        }
        if (!finding.promising().isEmpty() && !skip.covers(Register.title(method))) {
          promising.put(place, finding.promising());
        }
      }
    }
    return promising.isEmpty() || !visibility.reaches(loader)
        ? null
        : new ProbedLoops(type, classFile, loader, methods, promising, register).bytes();
  }
}
