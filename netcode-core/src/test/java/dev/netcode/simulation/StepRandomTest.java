package dev.netcode.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.game.PortableRandom;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class StepRandomTest {
  private static final Map<String, Function<RandomGenerator, Object>> DRAWS = new LinkedHashMap<>();

  static {
    DRAWS.put("long", RandomGenerator::nextLong);
    DRAWS.put("longBelow", r -> List.of(r.nextLong(1), r.nextLong(1L << 40), r.nextLong(1_000)));
    DRAWS.put("longRejecting", r -> r.nextLong((1L << 62) + 1));
    DRAWS.put("longRange", r -> List.of(r.nextLong(-7, 9), r.nextLong(-5, 1L << 50)));
    DRAWS.put(
        "longWide", r -> List.of(r.nextLong(Long.MIN_VALUE, 0), r.nextLong(-9, Long.MAX_VALUE)));
    DRAWS.put("int", RandomGenerator::nextInt);
    DRAWS.put("intBelow", r -> List.of(r.nextInt(1), r.nextInt(64), r.nextInt(6)));
    DRAWS.put("intRejecting", r -> r.nextInt((1 << 30) + 1));
    DRAWS.put("intRange", r -> List.of(r.nextInt(-7, 9), r.nextInt(-5, 1_000)));
    DRAWS.put(
        "intWide", r -> List.of(r.nextInt(Integer.MIN_VALUE, 0), r.nextInt(-9, Integer.MAX_VALUE)));
    DRAWS.put("boolean", RandomGenerator::nextBoolean);
    DRAWS.put("bytes", r -> List.of(bytes(r, 0), bytes(r, 8), bytes(r, 19)));
    DRAWS.put("float", r -> List.of(r.nextFloat(), r.nextFloat(0.3f), r.nextFloat(-2.5f, 7.1f)));
    DRAWS.put("floatAtBound", r -> r.nextFloat(16_777_216f, 16_777_218f));
    DRAWS.put("double", r -> List.of(r.nextDouble(), r.nextDouble(0.3), r.nextDouble(-2.5, 7.1)));
    DRAWS.put("doubleAtBound", r -> r.nextDouble(1e16, 1e16 + 2));
    DRAWS.put("gaussian", r -> List.of(r.nextGaussian(), r.nextGaussian(3, 0.1)));
    DRAWS.put("exponential", RandomGenerator::nextExponential);
    DRAWS.put("ints", r -> r.ints(3).sum() + r.ints(3, 1, 7).sum() + r.ints(1, 7).limit(2).sum());
    DRAWS.put("longs", r -> r.longs(3).sum() + r.longs(3, 1, 7).sum() + r.longs().limit(2).sum());
    DRAWS.put("doubles", r -> List.of(r.doubles(1).sum(), r.doubles(1, -1, 7).sum()));
  }

  /** The digests are those of the release, whose generator had only the interface's defaults. */
  @Test
  void everyDrawGivesTheNumbersOfTheRelease() {
    assertThat(digests().toString())
        .isEqualTo(
            "{long=1831437458, longBelow=-890549649, longRejecting=1122201138,"
                + " longRange=700603846, longWide=-888483608, int=57020547, intBelow=-333287271,"
                + " intRejecting=1869779662, intRange=396289390, intWide=-1830552643,"
                + " boolean=-237333133, bytes=2102165923, float=1313166454,"
                + " floatAtBound=-1064998381, double=-1464502365, doubleAtBound=-1461357165,"
                + " gaussian=908623152, exponential=164445360, ints=583090929, longs=-5031302,"
                + " doubles=-168725161}");
  }

  private static Map<String, Integer> digests() {
    Map<String, Integer> digests = new LinkedHashMap<>();
    StepRandom random = new StepRandom();
    DRAWS.forEach(
        (name, draw) -> {
          int digest = 0;
          for (int tick = 0; tick < 5_000; tick++) {
            random.reseed(42, tick);
            // The next long shows that the draw used as many numbers as it did.
            digest = 31 * digest + List.of(draw.apply(random), random.nextLong()).hashCode();
          }
          digests.put(name, digest);
        });
    return digests;
  }

  @Test
  void noDrawIsLeftToThePlatform() throws NoSuchMethodException {
    for (Method draw : RandomGenerator.class.getMethods()) {
      if (!Modifier.isStatic(draw.getModifiers())
          && draw.getName().matches("next.*|ints|longs|doubles")) {
        Method own = PortableRandom.class.getMethod(draw.getName(), draw.getParameterTypes());
        assertThat(own.getDeclaringClass()).as("%s", draw).isEqualTo(PortableRandom.class);
      }
    }
  }

  @Test
  void extremeRangesHoldTheirNumbers() {
    StepRandom random = new StepRandom();
    for (int draw = 0; draw < 100; draw++) {
      assertThat(random.nextFloat(-16_777_218f, -16_777_216f)).isEqualTo(-16_777_218f);
      assertThat(random.nextFloat(-Float.MAX_VALUE, Float.MAX_VALUE))
          .isStrictlyBetween(-Float.MAX_VALUE, Math.nextDown(Float.MAX_VALUE));
      assertThat(random.nextDouble(-Double.MAX_VALUE, Double.MAX_VALUE))
          .isStrictlyBetween(-Double.MAX_VALUE, Math.nextDown(Double.MAX_VALUE));
    }
  }

  @Test
  void badArgumentsAreNamed() {
    StepRandom random = new StepRandom();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> random.nextInt(0))
        .withMessageContaining("from 0 to 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> random.longs(5L, 4L).findFirst())
        .withMessageContaining("from 5 to 4");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> random.nextFloat(Float.NaN))
        .withMessageContaining("to NaN");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> random.nextDouble(1, Double.POSITIVE_INFINITY))
        .withMessageContaining("to Infinity");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> random.nextGaussian(0, -1))
        .withMessageContaining("deviation");
    assertThatThrownBy(() -> random.setSeed(1)).hasMessageContaining("cannot be reseeded");
  }

  @Test
  void withoutRandomGeneratorOnlyTheJdksDistributionsFail() throws Exception {
    URL[] core = {StepRandom.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader android =
        new URLClassLoader(core, ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("java.util.random.")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        }) {
      var constructor = android.loadClass(StepRandom.class.getName()).getDeclaredConstructor();
      constructor.setAccessible(true);
      RandomGenerator random = (RandomGenerator) constructor.newInstance();

      assertThat(random.nextInt(3, 1_000)).isEqualTo(new StepRandom().nextInt(3, 1_000));
      assertThatThrownBy(random::nextGaussian)
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessageContaining("nextGaussian() needs an algorithm of the JDK");
      assertThatThrownBy(random::nextExponential)
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessageContaining("nextExponential()");
    }
  }

  private static int bytes(RandomGenerator random, int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return Arrays.hashCode(bytes);
  }
}
