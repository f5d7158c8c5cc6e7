package io.ladle.formats.read;

import io.ladle.formats.ColumnType;
import io.ladle.settings.Setting;

/** The optional fields that describe where a row comes from, in their order in the row. */
@SuppressWarnings("ImmutableEnumChecker")
enum ExtraField {
  FILE(ReadSettings.FILE_FIELD, ColumnType.STRING),
  SHEET(ReadSettings.SHEET_FIELD, ColumnType.STRING),
  ROW_NUMBER(ReadSettings.ROW_NUMBER_FIELD, ColumnType.LONG),
  SIZE(FieldSettings.SIZE_FIELD, ColumnType.LONG),
  MODIFIED(FieldSettings.MODIFIED_FIELD, ColumnType.DATE),
  VERSION(FieldSettings.VERSION_FIELD, ColumnType.STRING);

  final Setting<String> nameSetting;
  final ColumnType type;

  ExtraField(Setting<String> nameSetting, ColumnType type) {
    this.nameSetting = nameSetting;
    this.type = type;
  }
}
