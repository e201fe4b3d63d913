"""The parent's page for the whole family."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.requests import UserRequest
from families import queries
from families.actions import approvals, children, switching
from families.forms import ChildForm, FamilyForm, PinForm
from families.models import Family
from families.screens.parent import family_page
from families.views.common import for_parents
from games.matches.views.common import refusals_on, refusals_told, status_of, whole_number
from games.rules import Message
from games.words import say


@for_parents
def family(request: UserRequest) -> HttpResponse:
    parent, posted = request.user, request.POST
    hears = Family.objects.filter(user=parent, hears_of_turns=True).exists()
    pin = PinForm(posted if "pin" in posted else None)
    is_told = request.method == "POST" and not pin.is_bound
    told = FamilyForm(posted if is_told else None, initial={"hears_of_turns": hears})
    if pin.is_valid():
        switching.set_pin(parent, pin.cleaned_data["pin"])
    elif told.is_valid():
        Family.objects.update_or_create(user=parent, defaults=told.cleaned_data)
    else:
        context = {"family": family_page(parent), "pin_form": pin, "told_form": told}
        return render(request, "families/family.html", context, status=status_of(pin))
    messages.success(request, say(Message("That is saved.")))
    return redirect("family")


@for_parents
def new_child(request: UserRequest) -> HttpResponse:
    form = ChildForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            return redirect("child", children.add(request.user, **form.cleaned_data).pk)
    return render(request, "families/new_child.html", {"form": form}, status=status_of(form))


@require_POST
@for_parents
def answer(request: UserRequest, asking_id: int) -> HttpResponse:
    asking = queries.open_askings(request.user).filter(pk=asking_id).first()
    if asking and asking.match and "yes" in request.POST:
        shown = [whole_number(each) or 0 for each in request.POST.getlist("player")]
        with refusals_told(request):
            approvals.grant(request.user, asking, shown)
            messages.success(
                request, say(Message("{child} has a seat in that match.", child=asking.child))
            )
    elif asking:
        asking.delete()
    return redirect("family")
