package dev.afina.bytecode;

/** The binary traits of Singer et al. (2010), and the last two of Mignon and Rocha (2017). */
public enum NanoPattern {
  NO_PARAMS("NoParams"),
  NO_RETURN("NoReturn"),
  RECURSIVE("Recursive"),
  SAME_NAME("SameName"),
  LEAF("Leaf"),
  OBJECT_CREATOR("ObjectCreator"),
  FIELD_READER("FieldReader"),
  FIELD_WRITER("FieldWriter"),
  TYPE_MANIPULATOR("TypeManipulator"),
  STRAIGHT_LINE("StraightLine"),
  LOOPING("Looping"),
  EXCEPTIONS("Exceptions"),
  LOCAL_READER("LocalReader"),
  LOCAL_WRITER("LocalWriter"),
  ARRAY_CREATOR("ArrayCreator"),
  ARRAY_READER("ArrayReader"),
  ARRAY_WRITER("ArrayWriter"),
  THREAD("Thread"),
  ARITHMETIC("Arithmetic");

  private final String column;

  NanoPattern(String column) {
    this.column = column;
  }

  String column() {
    return column;
  }
}
