function valueOf(fields) {
  const [field] = fields;
  if (field.type === "radio") return fields.find(({ checked }) => checked)?.value ?? null;
  if (field.type === "checkbox" && fields.length === 1 && !field.hasAttribute("value")) return field.checked;
  const values = fields.map(({ type, value, checked, dataset }) => {
    if (type === "checkbox" && !checked) return null;
    const isNumber = ["number", "range"].includes(type) || dataset.dtype === "Number";
    if (!isNumber) return value.trim();
    return value === "" ? null : Number(value);
  });
  return fields.length === 1 ? values[0] : values;
}

/** A form's enabled fields by name, flat, in `object`: numbers as numbers, and an empty number as null. */
export class FormDataExtended extends FormData {
  constructor(form) {
    super(form);
    const fields = [...form.querySelectorAll(":is(input, select, textarea)[name]:enabled:not([readonly])")];
    const named = Map.groupBy(fields, ({ name }) => name);
    this.object = Object.fromEntries([...named].map(([name, group]) => [name, valueOf(group)]));
  }
}
