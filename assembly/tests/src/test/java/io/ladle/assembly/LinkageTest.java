package io.ladle.assembly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.launcher.Project;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The adapter is compiled against signatures of our own. Here they meet each real PDI. */
class LinkageTest {
  private static final Pattern HOST_TYPE =
      Pattern.compile("org/(pentaho|eclipse/swt|apache/commons/vfs2)/.*");
  private static final int KIND = Opcodes.ACC_INTERFACE | Opcodes.ACC_ANNOTATION | Opcodes.ACC_ENUM;
  private static final int USE = Opcodes.ACC_STATIC | Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED;

  private final Map<String, Optional<ClassNode>> known = new HashMap<>();
  private final List<String> faults = new ArrayList<>();
  @AutoClose private URLClassLoader jars;

  @OnEachHost
  void everyMemberThatLadleUsesIsThere(Host host) throws IOException {
    List<ClassNode> ours = open(host);
    int references = 0;
    for (ClassNode type : ours) {
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions) {
          references += check(type, instruction);
        }
      }
      if ((type.access & Opcodes.ACC_ABSTRACT) == 0) {
        checkImplemented(type);
      }
    }
    assertThat(references).isGreaterThan(100);
    assertThat(faults).isEmpty();
  }

  @OnEachHost
  void everySignatureMatchesTheRealOne(Host host) throws IOException {
    open(host);
    List<Path> files;
    try (Stream<Path> all = Files.walk(Project.root().resolve("hosts/pdi-api/target/classes"))) {
      files = all.filter(file -> file.toString().endsWith(".class")).toList();
    }
    assertThat(files).hasSizeGreaterThan(30);
    for (Path file : files) {
      ClassNode declared = parse(Files.readAllBytes(file));
      find(declared.name)
          .ifPresentOrElse(
              real -> compare(declared, real), () -> faults.add("no " + declared.name));
    }
    assertThat(faults).isEmpty();
  }

  private void compare(ClassNode declared, ClassNode real) {
    require((declared.access & KIND) == (real.access & KIND), real.name + " is of another kind");
    List<String> ancestors = lineage(real.name).map(type -> type.name).toList();
    require(
        ancestors.contains(declared.superName) && ancestors.containsAll(declared.interfaces),
        real.name + " has other supertypes");
    for (FieldNode field : declared.fields) {
      require(
          (field.access & Opcodes.ACC_PRIVATE) != 0
              || field(real.name, field.name, field.desc)
                  .filter(same -> Objects.equals(same.value, field.value))
                  .filter(same -> (same.access & USE) == (field.access & USE))
                  .isPresent(),
          real.name + "." + field.name + " differs");
    }
    for (MethodNode method : declared.methods) {
      // A constructor that nobody wrote is checked where it is called.
      boolean implicit = method.name.startsWith("<") && method.desc.equals("()V");
      require(
          implicit
              || (method.access & Opcodes.ACC_PRIVATE) != 0
              || method(real.name, method.name, method.desc)
                  .filter(same -> (same.access & USE) == (method.access & USE))
                  .isPresent(),
          real.name + "." + method.name + method.desc + " differs");
    }
    if ((real.access & Opcodes.ACC_ANNOTATION) != 0) {
      for (MethodNode member : real.methods) {
        require(
            member.annotationDefault != null
                || declared.methods.stream()
                    .anyMatch(
                        same -> same.name.equals(member.name) && same.annotationDefault == null),
            real.name + " requires " + member.name);
      }
    }
  }

  /** Gives the number of references to the host that it checked. */
  private int check(ClassNode user, AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
      return checkCall(user, call.owner, call.name, call.desc, call.itf, isStatic);
    }
    if (instruction instanceof InvokeDynamicInsnNode lambda
        && lambda.bsmArgs.length > 1
        && lambda.bsmArgs[1] instanceof Handle to) {
      boolean isStatic = to.getTag() == Opcodes.H_INVOKESTATIC;
      return checkCall(user, to.getOwner(), to.getName(), to.getDesc(), to.isInterface(), isStatic);
    }
    if (instruction instanceof FieldInsnNode use && involvesHost(use.owner)) {
      require(field(use.owner, use.name, use.desc).isPresent(), user.name + " uses " + use.name);
      return 1;
    }
    return 0;
  }

  private int checkCall(
      ClassNode user,
      String owner,
      String name,
      String type,
      boolean onInterface,
      boolean isStatic) {
    if (!involvesHost(owner)) {
      return 0;
    }
    require(
        method(owner, name, type)
                .filter(found -> ((found.access & Opcodes.ACC_STATIC) != 0) == isStatic)
                .isPresent()
            && ((find(owner).orElseThrow().access & Opcodes.ACC_INTERFACE) != 0) == onInterface,
        user.name + " calls " + owner + "." + name + type);
    return 1;
  }

  private void checkImplemented(ClassNode type) {
    if (!involvesHost(type.name)) {
      return;
    }
    Map<Boolean, Set<String>> byAbstract =
        lineage(type.name)
            .flatMap(ancestor -> ancestor.methods.stream())
            .collect(
                Collectors.partitioningBy(
                    method -> (method.access & Opcodes.ACC_ABSTRACT) != 0,
                    Collectors.mapping(method -> method.name + method.desc, Collectors.toSet())));
    byAbstract
        .get(true)
        .forEach(needed ->
            require(byAbstract.get(false).contains(needed), type.name + " lacks " + needed));
  }

  private boolean involvesHost(String name) {
    return HOST_TYPE.matcher(name).matches()
        || (name.startsWith("io/ladle/")
            && lineage(name).anyMatch(type -> HOST_TYPE.matcher(type.name).matches()));
  }

  private Optional<MethodNode> method(String owner, String name, String type) {
    return lineage(owner)
        .limit(name.equals("<init>") ? 1 : Long.MAX_VALUE)
        .flatMap(ancestor -> ancestor.methods.stream())
        .filter(method -> method.name.equals(name) && method.desc.equals(type))
        .findFirst();
  }

  private Optional<FieldNode> field(String owner, String name, String type) {
    return lineage(owner)
        .flatMap(ancestor -> ancestor.fields.stream())
        .filter(field -> field.name.equals(name) && field.desc.equals(type))
        .findFirst();
  }

  /** The type, then all that it inherits from. */
  private Stream<ClassNode> lineage(String name) {
    return find(name).stream()
        .flatMap(type ->
            Stream.concat(
                Stream.of(type),
                Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                    .flatMap(this::lineage)));
  }

  private Optional<ClassNode> find(String name) {
    return known.computeIfAbsent(
        name,
        unused -> {
          try (InputStream in = jars.getResourceAsStream(name + ".class")) {
            return in == null ? Optional.empty() : Optional.of(parse(in.readAllBytes()));
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
  }

  /** Opens the host's jars and the plugin's, and gives Ladle's own classes. */
  private List<ClassNode> open(Host host) throws IOException {
    assumeTrue(host.isPdi(), "Hop's adapter is compiled against Hop itself");
    List<URL> urls = new ArrayList<>();
    List<ClassNode> ours = new ArrayList<>();
    List<Path> paths = new ArrayList<>(host.engine.classPath());
    try (Stream<Path> files = Files.walk(host.engine.plugins())) {
      files.filter(file -> file.toString().endsWith(".jar")).forEach(paths::add);
    }
    for (Path jar : paths) {
      urls.add(jar.toUri().toURL());
      if (jar.getFileName().toString().startsWith("ladle-")) {
        Archives.classes(Files.readAllBytes(jar)).values().forEach(bytes -> ours.add(parse(bytes)));
      }
    }
    jars = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    return ours;
  }

  private static ClassNode parse(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG);
    return type;
  }

  private void require(boolean holds, String fault) {
    if (!holds) {
      faults.add(fault);
    }
  }
}
