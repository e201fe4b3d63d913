from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Gives every form, allauth's included, the site's markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
