import java.util.Arrays;

/**
 * Runs a program under the VM name by which Netty knows Android, so that Netty takes the paths that
 * it takes there. The JVM ignores that property on the command line.
 *
 * <p>Arguments: the main class, and then its own.
 */
final class AsAndroid {
  public static void main(String[] arguments) throws ReflectiveOperationException {
    System.setProperty("java.vm.name", "Dalvik");
    Object rest = Arrays.copyOfRange(arguments, 1, arguments.length);
    Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, rest);
  }
}
