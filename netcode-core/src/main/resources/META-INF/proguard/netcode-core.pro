# Rules for R8 and ProGuard. A game's own records need none, because generated code reaches them.

# The core finds generated code as a service, by these names.
-keepnames interface dev.netcode.schema.GeneratedRecords
-keep class * implements dev.netcode.schema.GeneratedRecords { public <init>(); }

# EnumSet and EnumMap call values() by reflection.
-keepclassmembers enum dev.netcode.** { public static **[] values(); }

# It runs only where the platform has record reflection.
-dontwarn dev.netcode.schema.RecordReflection*
