import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.codehaus.mojo.animal_sniffer.Clazz;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Writes a stand-in for android.jar from an Animal Sniffer signature, so that R8 reports the
 * classes that an Android build would miss. A signature has no modifiers, so those come from the
 * JDK, and Android's own classes are left empty.
 *
 * <p>Arguments: the signature, and the jar to write.
 */
final class AndroidClasses {
  public static void main(String[] arguments) throws Exception {
    try (InputStream signature = new FileInputStream(arguments[0]);
        ZipOutputStream jar = new ZipOutputStream(new FileOutputStream(arguments[1]))) {
      for (Clazz listed : SignatureChecker.loadClasses(signature).values()) {
        jar.putNextEntry(new ZipEntry(listed.getName() + ".class"));
        jar.write(stub(listed));
      }
    }
  }

  private static byte[] stub(Clazz listed) throws IOException {
    ClassNode jdk = new ClassNode();
    jdk.access = Opcodes.ACC_PUBLIC;
    try (InputStream in =
        ClassLoader.getPlatformClassLoader().getResourceAsStream(listed.getName() + ".class")) {
      if (in != null) {
        new ClassReader(in).accept(jdk, ClassReader.SKIP_CODE);
      }
    }
    ClassWriter stub = new ClassWriter(0);
    String[] interfaces = listed.getSuperInterfaces();
    stub.visit(Opcodes.V1_8, jdk.access, listed.getName(), null, listed.getSuperClass(), interfaces);
    jdk.fields.stream()
        .filter(field -> listed.getSignatures().contains(field.name + "#" + field.desc))
        .forEach(field -> stub.visitField(field.access, field.name, field.desc, null, field.value));
    jdk.methods.stream()
        .filter(method -> listed.getSignatures().contains(method.name + method.desc))
        .forEach(method -> stub.visitMethod(method.access, method.name, method.desc, null, null));
    return stub.toByteArray();
  }
}
