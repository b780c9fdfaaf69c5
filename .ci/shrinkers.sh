# Runs R8 and ProGuard with only the keep rules that the jars carry. Source it after common.sh: it fetches the tools into
# $tools. Each function takes the jar to write, the main classes in one word, and the program's jars.
tools=$work/tools
mvn -B -q -f "$checkout/.ci/android/pom.xml" org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies \
  -DincludeScope=runtime -DoutputDirectory="$tools" -Dmdep.stripVersion
java -cp "$tools/*" "$checkout/.ci/android/AndroidClasses.java" "$tools/gummy-bears-api-26.signature" "$work/android.jar"

# The quick compiler is enough for programs that run for seconds.
run_tool() { java -XX:TieredStopAtLevel=1 -XX:+UseParallelGC "$@"; }

write_main_rules() {
  printf -- '-keep class %s { public static void main(java.lang.String[]); }\n' $1 > "$work/main.pro"
}

# Desugars for API 26, shrinks and renames, and writes dex. A class that Android lacks, and no rule excuses, fails it.
r8_to_dex() {
  write_main_rules "$2"
  run_tool -cp "$tools/r8.jar" com.android.tools.r8.R8 --release --min-api 26 --lib "$work/android.jar" \
    --pg-conf "$work/main.pro" --output "$1" "${@:3}"
}

# Collects the jars' keep rules and service files in $work/resources.
unpack_resources() {
  local jar
  rm -rf "$work/resources" && mkdir "$work/resources"
  for jar in "$@"; do
    (cd "$work/resources" && jar -xf "$jar" META-INF/proguard META-INF/services)
  done
}

# The same as class files, which a JVM can run. R8 desugars only for dex, so D8 does that first, and it drops resources.
r8_to_classes() {
  write_main_rules "$2"
  unpack_resources "${@:3}"
  run_tool -cp "$tools/r8.jar" com.android.tools.r8.D8 --classfile --min-api 26 --lib "$work/android.jar" \
    --output "$work/desugared.jar" "${@:3}"
  jar -uf "$work/desugared.jar" -C "$work/resources" META-INF
  run_tool -cp "$tools/r8.jar" com.android.tools.r8.R8 --release --classfile --lib "$jdk" --lib "$work/android.jar" \
    --pg-conf "$work/main.pro" --output "$1" "$work/desugared.jar"
}

# Shrinks, optimizes and renames for a desktop. ProGuard does not look for rules in jars, so it is given them.
proguard() {
  write_main_rules "$2"
  unpack_resources "${@:3}"
  {
    printf -- '-injars %s(!META-INF/versions/**,!module-info.class,**.class,META-INF/services/**)\n' "${@:3}"
    printf -- '-libraryjars %s(!module-info.class,**.class)\n' "$jdk"/jmods/{java.{base,logging,management,naming,sql},jdk.{jfr,unsupported}}.jmod
    printf -- '-include %s\n' "$work/main.pro" "$work"/resources/META-INF/proguard/*
  } > "$work/proguard.pro"
  run_tool -cp "$tools/*" proguard.ProGuard "@$work/proguard.pro" -dontnote -outjars "$1"
}
